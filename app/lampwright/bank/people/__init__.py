"""Players, the solves that they own, and their groups.

player       a nickname with a secret token, such as `Ada`
owned        of a solve: it was sent with a player's token, or claimed later by its attempt
first solve  a player's earliest solve of a puzzle, the only one that tables and figures count
progress     a document that a player's devices share, which the bank stores and never reads
"""
