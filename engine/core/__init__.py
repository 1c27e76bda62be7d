"""The ground floor: what a game must provide, chance, fields, scales, charts as data, and messages."""
