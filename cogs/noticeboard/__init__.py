"""The noticeboard: one message that shows what is going on in a server."""
