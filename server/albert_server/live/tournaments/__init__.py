"""Runs tournaments: opens their rooms, takes their results, and keeps those who follow them up to date."""
