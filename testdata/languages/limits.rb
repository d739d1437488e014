action = gets.to_s.strip
def depth(n) = n.zero? ? 0 : depth(n - 1) + 1
depth(300_000) if action == "deep"
kept = Array.new(600) { "x" * (1 << 20) } if action == "hog"
kept = "x" * (1 << 46) if action == "refused"
20_000.times { |i| kept = Array.new(2000, i) } if action == "garbage"
puts "ok" if ENV["ONLINE_JUDGE"]
