"""The formation files of fedit2 and helios-base."""
