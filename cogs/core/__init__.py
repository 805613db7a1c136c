"""What cogs stand on: replies, screens, controls and presenters."""
