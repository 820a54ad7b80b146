"""The platform that every game is played on."""
