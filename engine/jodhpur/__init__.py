"""OK OK OK Jodhpur!, Alex Barnes-Keoghan's rickshaw race for one to four drivers."""
