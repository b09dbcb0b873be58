"""What cards are worth: games in which chance decides who has a card, and the figures that come of them."""
