"""What a report says of cards: how they are used, and what each is worth."""
