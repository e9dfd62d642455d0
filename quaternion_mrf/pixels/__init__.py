"""From any array to a mask, to pixels that can be blended, and to the 8-bit search image."""
