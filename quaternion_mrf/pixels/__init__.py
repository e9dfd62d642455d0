"""Turn any array into a boolean mask, into pixels that can be blended, and into the 8-bit search image."""
