"""Where the black squares go: scattered at random, or crafted from motifs."""
