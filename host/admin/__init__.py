"""Looking after what is stored: servers, bars, voids, privacy, backups and upkeep."""
