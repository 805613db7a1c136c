"""What runs the cogs: the client, the router and the base cogs."""
