"""What cogs stand on: the client, the router, replies, screens, controls and presenters."""
