# Written by `make generate`. Do not edit.
owners: []
