"""Time, background work, rates and subscriptions: what the house runs on."""
