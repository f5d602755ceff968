#!/usr/bin/env bash
# RBQL's expressions. Each expected value is Python's.
# shellcheck source=tests/shell/rbql_checks.sh
source "$(dirname "$0")/rbql_checks.sh"

records 'héllo wörld| 7 |-2.5|'

# Numbers
gives 'select 7 / 2, 7 // 2, -7 // 2, 7 // -2, -7 % 3, 7 % -3, 2 + 3 * -4, True + 1' '[3.5,3,-4,-4,2,-2,-10,2]'
gives 'select -7.5 // 2, -7.5 % 2, 1 // 0.1, 4 / 2, abs(-2), abs(float(a3))' '[-4.0,0.5,9.0,2.0,2,2.5]'
gives 'select round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(25, -1), round(350.0, -2)' '[0,2,-2,2.67,20,400.0]'
gives 'select int(a2), int(-2.9), int("1_000"), float("1e3"), -9223372036854775808' '[7,-2,1000,1000.0,-9223372036854775808]'
gives 'select str(1.0), str(0.1 + 0.2), str(1e16), str(1e-5), str(float("-inf")), str(1 < 2), str(a5)' \
    '["1.0","0.30000000000000004","1e+16","1e-05","-inf","True","None"]'

# Text
gives "select 'it\\'s', \"a\\tb\", r'\\d', '\\d', '\\xe9\\u6771', 'a' 'b'" '["it'\''s","a\tb","\\d","\\d","é東","ab"]'
gives 'select len(a1), a1[1], a1[-1], a1[:2], a1[-5:], a1[2:-7], a1[9:99], a1[5:2], a1[::-1], a1[1::3]' \
    '[11,"é","d","hé","wörld","ll","ld","","dlröw olléh","éoöd"]'
gives 'select a1.find("w"), a1.find("z"), a1.find("l", 4), a1.upper(), "ÄB".lower(), a2.strip(), a1.strip("hd")' \
    '[6,-1,9,"HÉLLO WÖRLD","äb","7","éllo wörl"]'
gives 'select a1.replace("l", "L"), a1.replace("l", "", 1), "ab".replace("", "-"), "a" + "b" * 2, 2 * "c"' \
    '["héLLo wörLd","hélo wörld","-a-b-","abb","cc"]'
gives 'select a1.startswith("hé"), a1.endswith("x"), a1.endswith(("x", "d"))' '[true,false,true]'
gives 'select a1.startswith("wö", 6), a1.startswith("wö", 6, 7), a1.endswith("lo", 0, -6), a1.endswith("", 12)' \
    '[true,false,true,false]'

# Comparisons. The fourth field is empty, and there is no fifth.
gives 'select 1 < 2 <= 2, 3 > 2 > 2, 1 > 2 > 1 / 0, "10" < "9", 1 == 1.0, True == 1, a5 == None, a5 != ""' \
    '[true,false,false,true,true,true,true,true]'
gives 'select a4 is None, a5 is None, a5 is not None, not a4, not a2' '[false,true,false,true,false]'
gives 'select "wö" in a1, "x" not in a1, a4 in ["", "x"], a5 not in ("x",), a5 in [None], 2 in [1.0, "2", 2.0], 1 in []' \
    '[true,true,true,true,true,true,false]'
gives 'select a3 == -2.5' '[false]'
said 'never equal'

# `and`, `or` and `if` give an operand, of whatever type, and evaluate no more than they need.
gives 'select a4 or "none", a5 or 0, a2 and 1.5, a5 and len(a5), 0 or a4, 1 or 1 / 0, (a4 or 2) * 3' '["none",0,1.5,null,"",1,6]'
gives 'select int(a4) if a4 else None, "x" if 0 else 1 if a1 else 2.0' '[null,1]'
gives 'select 1 where a5 is not None and len(a5) or a4' ''

# Patterns match code points.
gives 'select re.match("h.l", a1), re.match("w", a1), re.search(r"\bw\w{4}$", a1), not re.search("(?i)ÉL", a1)' '[true,null,true,false]'
gives 'select 1 where re.search(r"(?P<x>l)(?P=x)", a1) is not None and re.match(a4, a1) and re.match(r"\<", "<")' '[1]'
gives 'select re.match("[^{,]", "0"), re.match("[{,]", "0"), re.match("[(?P<]", "P"), re.match("[[:a]]", ":]")' '[true,null,true,true]'
gives 'select re.match("a{,2}$", "aa"), re.match("a{,x}", "a{,x}"), re.match("[]{,]{,}$", "]{"), re.match("{", "{")' '[true,true,true,true]'
gives 'select re.match("(a|b)*$", "ab" * 50000)' '[true]'
gives 'select re.search("WÖR", a1, re.I), re.match("HÉ", a1, re.IGNORECASE), re.match("HÉ", a1)' '[true,true,null]'
refuses 'select re.match("h", a1, re.VERBOSE)' '"re.VERBOSE" is not supported'
refuses 'select re.match("h", a1, 64)' 'any flag but'
refuses 'select re.match("(", a1)' 'column 17' 'not a valid pattern'
refuses 'select re.match("(a*)*b", "a" * 5000)' 'too many steps'
refuses 'select ("a" * 40000).replace("", "b" * 40000)' '1 GiB'
refuses 'select ("a" * 40000).replace("a", "b" * 40000)' '1 GiB'
for long in '"a" * 40000000' '40000000 * "a"' '("a" * 6400).replace("a", "b" * 6400)'; do
    rbql 1 "select len($long)" --memory-limit 1MB
    said memory
done
rbql 1 'select ("a" * 40000).replace("", "b" * 136)' --memory-limit 4MB --format table
said memory
rbql 1 "select 1$(printf ',1%.0s' {1..32767})"
said '32767 columns'
gives 'select len(("a" * 40000).replace("a", "b" * 40000, 2)), len(("a" * 40000).replace("c", "b" * 40000))' '[119998,40000]'

# A failure names the record and the value.
records '1' '2|x' '2.5'
refuses 'select int(a1)' 'record 3' '"2.5"'
refuses 'select float(a2 or 0)' 'record 2' '"x"'
refuses 'select len(a2)' 'record 1' 'None'
refuses 'select a1[1]' 'record 1' 'out of range' '"1"'
refuses 'select 1 % (NR - 2)' 'record 2' 'division by zero'
refuses 'select 9223372036854775807 + NR' 'record 1' 'overflow'
refuses 'select int("9" * 20)' '64 bits'
refuses 'select 1 where a1 > 1' 'column 16' '(str, int)' 'fields are text'

# The rest of Python is refused by name.
refuses 'select __import__("os").system("ls")' '"__import__" is not supported'
refuses 'select os.getcwd()' '"os.getcwd" is not supported'
refuses 'select a1.split(",")[0]' '".split" is not supported'
refuses 'select ",".join([a1, a2])' '".join" is not supported'
refuses 'select a1.__class__' '".__class__" is not supported'
refuses 'select 2 ** 3' '"**" is not supported'
refuses 'select [c for c in a1]' '"for" is not supported'
refuses 'select lambda: 1' '"lambda" is not supported'
refuses 'select f"{a1}"' 'prefix "f"'
refuses 'select [a1]' 'a list'
refuses 'select max(1, 2)' 'one argument'
refuses 'select 0 < random.random() < 1' 'twice'
refuses "select 'open" 'never closed'
refuses "select $(printf '(%.0s' {1..300})1" 'levels deep'
refuses "select 1$(printf '+1%.0s' {1..2000})" 'too long'
gives "select top 1 1$(printf '+1%.0s' {1..900})" '[901]'

# A random order is a shuffle: 200 records come back in their own order once in 200! runs.
seq 200 >input
rbql 0 'select * where 0 <= random.random() and random.random() < 1 order by random.random()'
cmp -s input stdout && fail "the records were not shuffled"
sort -n stdout | cmp -s - input || fail "the shuffle lost records"
rbql 0 'select random.random() group by a1'
(($(sort -u stdout | wc -l) == 200)) || fail "groups share a random number"
