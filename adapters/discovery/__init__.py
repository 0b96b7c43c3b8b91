"""How a service is found: its note on this machine, the operator's token, and links to the web table."""
