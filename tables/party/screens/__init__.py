"""A party on a phone and on the big screen."""
