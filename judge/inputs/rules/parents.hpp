// Each vertex's parent, counted from zero.
struct Parents {
    std::vector<Int> parent;
    std::vector<bool> is_root;

    void add(const Int &given, bool is_marked) {
        parent.push_back(given), is_root.push_back(is_marked);
    }
    size_t roots() const { return std::count(is_root.begin(), is_root.end(), true); }
    bool all_reach_a_root() const {
        std::vector<bool> reaches = is_root;
        for (size_t vertex = 0; vertex < parent.size(); vertex++) {
            std::vector<size_t> path;
            for (size_t on = vertex; !reaches[on]; on = parent[on].small) {
                bool is_vertex = Int(0) <= parent[on] && parent[on] < Int(parent.size());
                if (!is_vertex || path.size() > parent.size()) return false;
                path.push_back(on);
            }
            for (size_t on : path) reaches[on] = true;
        }
        return true;
    }
};
