#!/usr/bin/env bash
# RBQL's clauses.
# shellcheck source=tests/shell/rbql_checks.sh
source "$(dirname "$0")/rbql_checks.sh"

records 'buy|12|tea|PT' 'sell|7|cocoa|GH' 'buy|30|rice|TH' 'buy|7|tea|PT' 'hold|100|figs|XX'
printf 'PT\tPortugal\nGH\tGhana\nTH\tThailand\n' >lands.tsv
printf 'tea,green\ncocoa,dark\ntea,"black, strong"\n' >'my kinds.csv'

# Selecting
gives 'select NR, * where NR <= 2' '[1,"buy","12","tea","PT"],[2,"sell","7","cocoa","GH"]'
gives 'SeLeCt a[3], a.NR, NF LIMIT 1 WHERE a1 == "sell";' '["cocoa",2,4]'
gives $'select a3 # the goods\nwhere a4 == "#;" or NR == 5' '["figs"]'
gives 'select top 0 *' ''
gives 'select distinct a1' '["buy"],["sell"],["hold"]'
gives 'select top 2 distinct a1, a3' '["buy","tea"],["sell","cocoa"]'
gives 'select distinct count len(a3)' '[2,3],[1,5],[2,4]'
gives 'select top 2 distinct count a1 order by a1 desc' '[1,"sell"],[1,"hold"]'
gives 'select distinct count(a1)' '[5]'
rbql 0 'select top 1 int(a2) * 2, a1 as deed, *' --format json
printed '{"columns":["int(a2) * 2","deed","a1","a2","a3","a4"],"rows":[[24,"buy","buy","12","tea","PT"]]}'

# Sorting. DESC reverses all the keys before it, and the ties.
gives 'select NR order by a2' '[5],[1],[3],[2],[4]'
gives 'select NR order by int(a2) asc' '[2],[4],[1],[3],[5]'
gives 'select NR order by int(a2) desc' '[5],[3],[1],[4],[2]'
gives 'select NR order by a1, int(a2) desc' '[2],[5],[3],[1],[4]'
gives 'select NR order by (a1, -int(a2)) limit 3' '[3],[1],[4]'
gives 'select NR order by a1 desc, int(a2)' '[2],[5],[4],[1],[3]'
gives 'select NR order by a3 if NR == 1 else 2.5 if NR == 2 else None if NR == 3 else 14 - NR * 3' '[3],[5],[4],[2],[1]'

# Groups come in the order of their keys.
gives 'select a1, COUNT(*), MIN(a2), MAX(a2), SUM(a2), MEDIAN(a2) group by a1' \
    '["buy",3,7,30,49,12],["hold",1,100,100,100,100],["sell",1,7,7,7,7]'
gives 'select count(1), avg(a2), variance(a2), median(a2) where a3 == "tea"' '[2,9.5,6.25,9.5]'
gives 'select int(a2), Count(a1) group by int(a2) limit 2' '[7,2],[12,1]'
gives 'select a3, a4, "x", sum(a1 == "buy") group by a3, a1 where NR != 2 limit 2' '["figs","XX","x",0],["rice","TH","x",1]'
gives 'select a1, SUM(a2) // COUNT(*) group by a1 order by MAX(a2) desc' '["hold",100],["buy",16],["sell",7]'
gives 'select *, COUNT(*) where NR == 2 group by a1' '["sell","7","cocoa","GH",1]'
gives 'select COUNT(*) where False' ''
refuses 'select a3, COUNT(*) group by a1' 'a3 must be aggregated' '"rice" and "tea"'
refuses 'select SUM(a3)' 'record 1' '"tea"'
refuses 'select a1 where SUM(a2) > 1' 'aggregate'
refuses 'select MAX(SUM(a2))' 'aggregate'

# Joins keep the input's order, and then the joined file's.
gives 'select a3, b2 inner join ./lands.tsv on a4 == b1' '["tea","Portugal"],["cocoa","Ghana"],["rice","Thailand"],["tea","Portugal"]'
gives "select top 1 * join $PWD/lands.tsv on b1 = a4" '["buy","12","tea","PT","PT","Portugal"]'
gives 'select b.*, bNR, a3 left join lands on a4 == b1 where NR > 3' '["PT","Portugal",1,"tea"],[null,null,null,"figs"]' lands=lands.tsv
gives 'select NR where b1 is None left outer join lands on a4 == b1' '[5]' - lands.tsv
gives 'select NR, b2 join "my kinds.csv" on a3 == b1' '[1,"green"],[1,"black, strong"],[2,"dark"],[4,"green"],[4,"black, strong"]'
gives 'select a3, b1 join lands.tsv on NR == bNR and a4.lower() == b1.lower() limit 2' '["tea","PT"],["cocoa","GH"]'
gives 'select b2, SUM(a2) join lands.tsv on a4 == b1 group by b2' '["Ghana",7],["Portugal",19],["Thailand",30]'
gives 'select NR join lands.tsv on a4 == b1 where 1 / (int(a2) - 100) < 0' '[1],[2],[3],[4]'
gives 'select b2 strict left join lands.tsv on a4 == b1 limit 1' '["Portugal"]'
refuses 'select b2 strict left join lands.tsv on a4 == b1 where NR == 1' 'XX has none'
refuses 'select b2 strict left join "my kinds.csv" on a3 == b1' 'tea has several'
refuses 'select int(b2) join lands.tsv on a4 == b1 where NR > 3' 'record 4, joined to record 1 of lands.tsv' '"Portugal"'
refuses 'select * join missing.tsv on a1 == b1' 'cannot open missing.tsv'
refuses 'select * join lands.tsv on a1 == a2' 'a field of each file'
refuses 'select * join lands.tsv on NR == b1' '(int, str)'
refuses 'select b1' 'b1 needs a JOIN'

# UPDATE prints every record, and its assignments read the old values.
records 'tea|1|PT' 'figs|2|XX'
gives 'update a1 = a2, a2 = a1' '["1","tea","PT"],["2","figs","XX"]'
gives 'UPDATE SET a[2] = int(a2) / 2, a3 = None WHERE NR == 2' '["tea","1","PT"],["figs",1.0,null]'
gives 'update a2 = 1 // (NR - 1) where NR > 1' '["tea","1","PT"],["figs",1,"XX"]'
gives 'update a3 = b2 join lands.tsv on a3 == b1' '["tea","1","Portugal"],["figs","2","XX"]'
gives 'update a3 = b2 left join lands.tsv on a3 == b1' '["tea","1","Portugal"],["figs","2",null]'
refuses 'update a3 = b2 strict left join lands.tsv on a3 == b1' 'XX has none'
refuses 'update a3 = b2 join "my kinds.csv" on a1 == b1' 'record 1' 'second match'
refuses 'update a4 = 1' 'record 1' 'no field a4'
refuses 'update NR = 1' 'only a field'
refuses 'update a1 = 1 order by a2' 'ORDER BY'

# Integers stay exact, and None is skipped.
records 'big|9007199254740993' 'big|2' 'mixed|1' 'mixed|2.5' 'mixed' 'none'
gives 'select a1, SUM(a2), MIN(a2), MAX(a2), COUNT(a2) group by a1' \
    '["big",9007199254740995,2,9007199254740993,2],["mixed",3.5,1,2.5,3],["none",null,null,null,1]'

# Order holds across many batches, also where the joined file is the larger.
seq 30000 -1 1 >input
seq 40000 >numbers.tsv
for query in 'select b1 join numbers.tsv on a1 == b1' 'select b1 strict left join numbers.tsv on a1 == b1' \
    'select distinct a1' 'select a1 order by int(a1) // 7 desc, -NR desc' 'update a1 = b1 join numbers.tsv on a1 == b1'; do
    rbql 0 "$query"
    cmp -s input stdout || fail "out of order: $query"
done
rbql 0 'select distinct count a1'
cut -f 2 stdout | cmp -s - input || fail "counted records are out of order"

# Mistakes
refuses $'select a1,\n  a2 wher a1' 'line 2, column 6' '"wher"' '^'
refuses 'select * from t' '"from" is not supported'
refuses 'select a1 where a1 = "x"' '"=="'
refuses 'select name' 'no such name "name"'
refuses 'select top 1 a1 limit 2' 'only one'
refuses 'select a1 limit -1' 'a number of records'
refuses 'select where a1' 'an expression'
refuses 'delete a1' 'SELECT or UPDATE'
