"""The review of a finished game. Only `whole_game` and `marks` load the model."""
