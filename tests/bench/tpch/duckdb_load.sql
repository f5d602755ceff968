-- Fills the tables of schema.sql from the files in the current folder.
COPY region FROM 'region.csv' (HEADER);
COPY nation FROM 'nation.csv' (HEADER);
COPY supplier FROM 'supplier.csv' (HEADER);
COPY customer FROM 'customer.csv' (HEADER);
COPY part FROM 'part.csv' (HEADER);
COPY partsupp FROM 'partsupp.csv' (HEADER);
COPY orders FROM 'orders.csv' (HEADER);
COPY lineitem FROM 'lineitem.csv' (HEADER);
