"""What `import oddsmith` offers: games, and exact answers about any strategy, by name or as a function."""
