/** @param {Blob} content @returns {Promise<string>} */
export function base64Of(content) {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
