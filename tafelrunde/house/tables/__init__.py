"""Running games. A table knows no room, no screen and no German."""
