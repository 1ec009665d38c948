"""The fields and buttons beside the board. Each holds the text of the edit that it makes."""
