//! The server of `redwire play`. Its page is tested in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::Folder;

struct Server {
    process: Child,
    host: String,
    secret: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
        command.args(["play", "--no-open"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server =
            Self { process: command.spawn().unwrap(), host: String::new(), secret: String::new() };
        let mut address = String::new();
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<_> = address.split('/').collect();
        (server.host, server.secret) = (parts[2].into(), parts[3].into());
        server
    }

    /// The status of the reply to a request with no body.
    fn status(&self, request: &str, headers: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn the_server_answers_only_its_own_page() {
    let (server, other) = (Server::start(), Server::start());
    let Server { host, secret, .. } = &server;
    assert!(host.starts_with("127.0.0.1:") && secret.len() == 32 && *secret != other.secret);
    let (own, rpc) = (format!("Host: {host}"), format!("POST /{secret}/rpc"));
    let replies = [
        (format!("GET /{secret}/"), own.clone(), 200),
        (rpc.clone(), format!("{own}\r\nOrigin: http://{host}"), 200),
        ("GET /".into(), own.clone(), 403),
        (format!("GET /{}/", other.secret), own.clone(), 403),
        (format!("GET /{}/", &secret[..31]), own.clone(), 403),
        (rpc.clone(), own.replace("127.0.0.1", "example.org"), 403),
        (rpc.clone(), format!("{own}\r\nOrigin: http://{}", other.host), 403),
        (rpc.clone(), format!("{own}\r\nOrigin: null"), 403),
        (format!("GET /{secret}/../Cargo.toml"), own.clone(), 404),
        (format!("GET /{secret}/files/Cargo.toml"), own.clone(), 404),
        (
            format!("POST /{secret}/files/a"),
            format!("{own}\r\nContent-Length: {}", 1_u64 << 50),
            413,
        ),
        (format!("GET /{secret}/"), own.clone(), 200),
    ];
    for (request, headers, status) in replies {
        assert_eq!(server.status(&request, &headers), status, "{request}: {headers}");
    }
}

#[test]
fn it_does_not_start_with_a_missing_file_or_a_port_that_is_taken() {
    let (folder, server) = (Folder::with_examples(), Server::start());
    let port = server.host.rsplit(':').next().unwrap();
    let taken = format!("cannot listen on port {port}");
    for (arguments, problem) in
        [("nowhere.schem", "cannot read nowhere.schem"), (&format!("--port {port}"), &taken)]
    {
        let output = folder.run(&format!("redwire play --no-open {arguments}"));
        assert_eq!((output.status, &*output.stdout), (2, ""));
        assert!(output.stderr.contains(problem), "{}", output.stderr);
    }
}
