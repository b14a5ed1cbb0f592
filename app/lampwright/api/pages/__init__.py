"""What a browser is served: the player's pages and files, and the site's brand."""
