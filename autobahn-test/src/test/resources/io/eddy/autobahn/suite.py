# Runs Autobahn as a client or a server, and reports each case on a line.
# Arguments: the port of the server under test, or 0 to listen; the cases; the cases to leave out.
#
# The suite's protocols run here on plain JDK sockets. Its own server listens on every address, and
# hangs on the sockets that Jython emulates.
import jarray
import sys

from autobahntestsuite import fuzzing
from java.io import IOException
from java.net import InetAddress, ServerSocket, Socket, SocketTimeoutException
from twisted.internet import address, error, reactor
from twisted.python.failure import Failure

LOOPBACK = InetAddress.getByName('127.0.0.1')
PATIENCE = 30


def report(*words):
    print '\t'.join(('@',) + tuple(str(word) for word in words))
    sys.stdout.flush()


class Connection:
    """A Twisted transport, with the loop that drives it."""

    def __init__(self, socket):
        self.socket = socket
        self.setTcpNoDelay = socket.setTcpNoDelay

    def getPeer(self):
        return address.IPv4Address('TCP', LOOPBACK.hostAddress, self.socket.getPort())

    def write(self, data):
        try:
            self.socket.outputStream.write(data)
        except IOException:
            pass  # The peer has closed. What it sent before that is still to be read.

    def loseConnection(self):
        self.socket.close()

    abortConnection = loseConnection

    def run(self, protocol):
        protocol.makeConnection(self)
        room = jarray.zeros(1 << 16, 'b')
        count = 0
        while count >= 0:
            reactor.runUntilCurrent()
            wait = reactor.timeout()
            try:
                self.socket.setSoTimeout(0 if wait is None else 1 + int(1000 * wait))
                count = self.socket.inputStream.read(room)
            except SocketTimeoutException:
                continue
            except IOException:
                break
            if count > 0:
                protocol.dataReceived(room[:count].tostring())
        self.socket.close()
        protocol.connectionLost(Failure(error.ConnectionDone()))


def patient(deadline):
    return lambda self, seconds: deadline(self, max(seconds, PATIENCE))


def report_case(factory, case):
    detail = repr((case['result'], case['resultClose'], case['received']))[:500]
    report(case['id'], case['behavior'], case['behaviorClose'],  detail)


def test_server(spec, port):
    spec['options']['serverConnectionDropTimeout'] = PATIENCE
    spec['servers'] = [{'agent': 'eddy', 'url': 'ws://127.0.0.1:%d' % port}]
    factory = fuzzing.FuzzingClientFactory(spec)
    report(len(factory.specCases))
    for _ in factory.specCases:
        Connection(Socket(LOOPBACK, port)).run(factory.buildProtocol(None))
        factory.nextCase()


def test_client(spec):
    listener = ServerSocket(0, 1, LOOPBACK)
    listener.setSoTimeout(1000 * PATIENCE)
    spec['url'] = 'ws://127.0.0.1:%d' % listener.localPort
    factory = fuzzing.FuzzingServerFactory(spec)
    report(listener.inetAddress.hostAddress, listener.localPort)
    report(len(factory.specCases))
    for _ in factory.specCases:
        Connection(listener.accept()).run(factory.buildProtocol(None))


# Most cases allow a second, which the suite itself can use up on a busy machine.
fuzzing.FuzzingProtocol.killAfter = patient(fuzzing.FuzzingProtocol.killAfter)
fuzzing.FuzzingProtocol.closeAfter = patient(fuzzing.FuzzingProtocol.closeAfter)
fuzzing.FuzzingFactory.logCase = report_case
fuzzing.connectWS = lambda factory: None

port = int(sys.argv[1])
spec = {
    'cases': sys.argv[2].split(),
    'exclude-cases': sys.argv[3].split(),
    'options': {'openHandshakeTimeout': PATIENCE, 'closeHandshakeTimeout': PATIENCE},
}
if port:
    test_server(spec, port)
else:
    test_client(spec)
