#!/bin/sh
# Reads lines of "MODULUS RESIDUE", and prints the least number that has all of those residues.
# The last line is a spare: unless the others give a number that has its residue too, there are too few.
# The moduli must be below 2^63 and share no factor. GNU expr does the long arithmetic.
# shellcheck disable=SC2003

fail() {
    echo "recombine: $1" >&2
    exit 2
}

number=0 product=1 times=1 lines=0
while read -r modulus residue || [ -n "$modulus" ]; do
    case "$modulus:$residue" in
        0* | :* | *: | *[!0-9]*:* | *:*[!0-9]*) fail "expected a modulus and a residue, not: $modulus $residue" ;;
    esac
    [ "$(expr "$modulus" / 9223372036854775808)" = 0 ] || fail "$modulus is not below 2^63"

    # Euclid's algorithm finds the inverse of the product so far.
    high=$modulus low=$(expr "$product" % "$modulus") inverse=0 next=1
    while [ "$low" -ne 0 ]; do
        set -- "$low" $((high % low)) "$next" $((inverse - high / low * next))
        high=$1 low=$2 inverse=$3 next=$4
    done
    [ "$high" -eq 1 ] || fail "$modulus shares a factor with an earlier modulus"

    times=$(expr \( \( "$residue" - "$number" \) \* "$inverse" % "$modulus" + "$modulus" \) % "$modulus")
    number=$(expr "$number" + "$product" \* "$times")
    product=$(expr "$product" \* "$modulus") lines=$((lines + 1))
done
[ "$product" != 1 ] || fail "no residues were given"
[ "$lines" -gt 1 ] && [ "$times" = 0 ] || fail "the last modulus does not confirm the others: add one more"
echo "$number"
