"""What the recorder has people do at a release."""
