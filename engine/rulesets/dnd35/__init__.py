"""The 3.5 rules, as their System Reference Document has them."""
