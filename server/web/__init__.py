"""What every route shares: errors, guards, links, languages and templating."""
