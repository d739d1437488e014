const action = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
let kept = [];
if (action === "deep") depth(300000);
if (action === "hog") for (let i = 0; i < 600; i++) kept.push(new Array(1 << 17).fill(0.5));
if (action === "refused") kept = new ArrayBuffer(2 ** 46);
if (action === "garbage") for (let i = 0; i < 20000; i++) kept = new Array(2000).fill(i);
if (process.env.ONLINE_JUDGE) console.log("ok");
