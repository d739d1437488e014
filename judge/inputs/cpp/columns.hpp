// The input as columns of values. A scope is the rows of a repeat, a list or a string's letters.

using Row = unsigned;
const Row NO_ROW = -1;

struct Rows {
    Row from, to;

    struct Iterator {
        Row row;
        Row operator*() const { return row; }
        void operator++() { row++; }
        bool operator!=(const Iterator &other) const { return row != other.row; }
    };
    Iterator begin() const { return {from}; }
    Iterator end() const { return {to}; }
};

struct Column {
    std::vector<long long> small;
    std::map<Row, Int> large;

    void set(Row row, const Int &value) {
        if (small.size() <= row) small.resize(row + 1);
        small[row] = value.big ? BASE * BASE : value.small;
        if (value.big) large[row] = value;
    }
    // Zero where it is not written.
    Int operator[](Row row) const {
        if (row >= small.size()) return 0;
        return small[row] == BASE * BASE ? large.at(row) : Int(small[row]);
    }
};

struct Scope {
    Scope *parent;
    std::vector<Row> owner, starts;  // each row's in the parent, and each parent row's first here
    Column shift;                    // by parent row: the first index, less one

    explicit Scope(Scope *parent) : parent(parent), owner(parent ? 0 : 1) {}
    Rows all() const { return {0, Row(owner.size())}; }
    Row start(Row above) const { return above < starts.size() ? starts[above] : owner.size(); }
    Row add(Row above) {
        if (starts.size() <= above) starts.resize(above + 1, owner.size());
        owner.push_back(above);
        return owner.size() - 1;
    }
    Rows within(const Scope &outer, Row row) const {
        if (this == &outer) return {row, row + 1};
        Rows above = parent->within(outer, row);
        return {start(above.from), start(above.to)};
    }
    Int index(Row row) const { return shift[owner[row]] + (row - start(owner[row]) + 1LL); }
    Row find(Row above, const Int &index) const {
        if (above == NO_ROW) return NO_ROW;
        Int place = index - shift[above] - 1, size = start(above + 1) - start(above);
        return place < 0 || size <= place ? NO_ROW : start(above) + place.small;
    }
};
