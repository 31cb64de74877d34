"""What has happened in the house lately, and what comes next."""
