// Loaded by every Node that a solution starts. It refuses a connection to the site or its stand-in.
const net = require("net");

const standIn = process.env.AOC_BASE_URL ? new URL(process.env.AOC_BASE_URL).port : null;
const connect = net.Socket.prototype.connect;

net.Socket.prototype.connect = function (...args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  const { host, port } = typeof first === "object" ? first : { host: second, port: first };
  if (/(^|\.)adventofcode\.com\.?$/i.test(host) || String(port) === standIn) {
    process.nextTick(() => this.destroy(new Error("aoc keeps solutions offline")));
    return this;
  }
  return connect.apply(this, args);
};
