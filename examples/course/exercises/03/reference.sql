SELECT site FROM site WHERE town = 'Alder' AND habitat IN ('marsh', 'shore');
