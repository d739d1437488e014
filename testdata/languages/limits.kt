var last = ByteArray(0)

fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    when (readLine()) {
        "deep" -> depth(300_000)
        "hog" -> List(600) { ByteArray(1 shl 20) }
        "refused" -> last = ByteArray(2_000_000_000)
        "garbage" -> repeat(2000) { last = ByteArray(1 shl 18) }
    }
    if (System.getProperty("ONLINE_JUDGE") != null) println("ok")
}
