"""The rules, as pure functions over frozen values: no Django, no I/O, no clock."""
