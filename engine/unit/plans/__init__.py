"""The six lesson plans. Each goes: predict, play, look at our choices, discuss, discover, and only then the answer."""
