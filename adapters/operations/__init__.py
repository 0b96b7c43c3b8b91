"""All that can be asked of Tussle. Each operation is declared once, as a typed function.

Its route, its OpenAPI entry and both of the client's transports are made from that. No web framework is imported here.
"""
