"""What a browser is served: the player's pages and files, the site's brand, and /docs."""
