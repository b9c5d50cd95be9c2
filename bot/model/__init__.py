"""The values that every layer shares. None of them can hold a draft, or a die that is not yet rolled."""
