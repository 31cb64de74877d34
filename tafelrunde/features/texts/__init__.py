"""The operator's own words: the imprint, the privacy notice, the house rules and the news."""
