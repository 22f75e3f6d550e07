"""INSA Lyon and Uni Passau (Kheng, Laporte and Granitzer, PAN 2017)."""
