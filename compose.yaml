services:
  bot:
    build: .
    env_file: .env
    # These win over .env, whose paths are the host's and would miss the volume.
    environment:
      DATABASE_PATH: /data/jaipur.db
      BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 10s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # rotates, so the log cannot fill the disk

volumes:
  data:
