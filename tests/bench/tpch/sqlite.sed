# Respells the queries for SQLite, which keeps dates as text. For sed -E.
s/DATE ('[0-9-]+') ([+-]) INTERVAL '([0-9]+)' ([A-Z]+)/date(\1, '\2\3 \4')/g
s/DATE ('[0-9-]+')/\1/g
s/EXTRACT\(YEAR FROM ([a-z_]+)\)/CAST(substr(\1, 1, 4) AS INTEGER)/g
s/SUBSTRING\(([a-z_]+) FROM ([0-9]+) FOR ([0-9]+)\)/substr(\1, \2, \3)/g

# Its aliases take no list of columns, which query 13 has.
s/count\(o_orderkey\)$/& AS order_count/
s/AS tally \(.*\)/AS tally/
