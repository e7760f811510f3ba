"""Rules to text. Emitters read only the rule and decide nothing about its meaning."""
