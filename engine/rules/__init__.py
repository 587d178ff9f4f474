"""Rule sets, and a table for each rule that differs from club to club."""
