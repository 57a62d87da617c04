// The baseline for start-up time.
