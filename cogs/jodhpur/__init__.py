"""OK OK OK Jodhpur! in Discord."""
