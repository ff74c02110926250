import { expect, test } from "vitest";
import { parseAddress } from "./address.ts";

test.for([
  "rediss://h.test",
  "REDISS://h.test",
  "Rediss://h.test/",
  " rediss://h.test\n",
  "rediss://h.test.",
])("%j has TLS, with the server's name", (url) => {
  expect(parseAddress(url).options.tls).toEqual({ servername: "h.test", rejectUnauthorized: true });
});

test.for([
  ["rediss://127.0.0.1:7", "127.0.0.1", "127.0.0.1:7"],
  ["rediss://[::1]", "::1", "[::1]:6379"],
])("%s has TLS, and no server name", ([url, host, name]) => {
  expect(parseAddress(url)).toMatchObject({
    name,
    options: { host, tls: { servername: undefined, rejectUnauthorized: true } },
  });
});

test.for([
  ["redis://h", { username: "", password: "", db: 0, port: 6379, tls: undefined }],
  ["REDIS://ann:pw@h:1/12", { username: "ann", password: "pw", db: 12, port: 1, tls: undefined }],
  ["redis://a%40b:%2F%3F%23%25@h", { username: "a@b", password: "/?#%" }],
  ["redis://:a@b:c d+é\\[]@h", { host: "h", password: "a@b:c d+é\\[]" }],
] as const)("%s is read", ([url, options]) => {
  expect(parseAddress(url).options).toMatchObject(options);
});

test.for([
  ["redis://:secret@h/abc", "number of a database"],
  ["redis://:secret@h/1x", "number of a database"],
  ["redis://:secret@h/-1", "number of a database"],
  ["redis://:secret@h/1/2", "number of a database"],
  ["redis://h?password=secret", "no options"],
  ["rediss://:secret@h/0?tls=", "no options"],
  ["redis://:secret%@h", "percent-encoded"],
  ["redis://:secret%ff@h", "percent-encoded"],
  ["redis://secret:1/2@h", "percent-encoded"],
  ["redis://secret:1?2@h", "percent-encoded"],
  ["redis://secret:1#2@h", "percent-encoded"],
  ["redis://:secret@h:65536", "Write it like"],
  ["https://:secret@h", "Write it like"],
  ["secret@h:6379", "Write it like"],
])("%s is refused, and not quoted", ([url, advice]) => {
  expect(() => parseAddress(url)).toThrow(advice);
  expect(() => parseAddress(url)).not.toThrow("secret");
});
