// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A bare ERC-20 that anyone can mint. For the demo, the tests and the benchmark only.
contract Token {
    event Transfer(address indexed from, address indexed to, uint256 value);

    uint8 public immutable decimals;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) private allowance;

    constructor(uint8 decimals_) {
        decimals = decimals_;
    }

    function mint(address to, uint256 value) public {
        balanceOf[to] += value;
        emit Transfer(address(0), to, value);
    }

    function mintMany(address[] calldata to, uint256[] calldata values) external {
        for (uint256 i = 0; i < to.length; i++) mint(to[i], values[i]);
    }

    function transfer(address to, uint256 value) external returns (bool) {
        return move(msg.sender, to, value);
    }

    function approve(address spender, uint256 value) external {
        allowance[msg.sender][spender] = value;
    }

    /// Like a real token, it lets a stranger move zero.
    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        return move(from, to, value);
    }

    /// Logs payments and keeps no balances, which makes a long chain quick to build.
    function logPayments(address[] calldata to, uint256 firstValue) external {
        for (uint256 i = 0; i < to.length; i++) emit Transfer(msg.sender, to[i], firstValue + i);
    }

    /// Logs a Transfer as ERC-721 does: the same signature, with the third argument indexed.
    function logNft(address to, uint256 tokenId) external {
        bytes32 topic = Transfer.selector;
        assembly {
            log4(0, 0, topic, caller(), to, tokenId)
        }
    }

    /// Takes tokens away as some issuers can, with no Transfer.
    function confiscate(address holder, uint256 value) external {
        balanceOf[holder] -= value;
    }

    function move(address from, address to, uint256 value) private returns (bool) {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
        return true;
    }
}

/// Pays many from its own tokens, and goes on past a payee that it was told to skip.
contract Batch {
    mapping(address => bool) private isSkipped;

    function skip(address payee, bool skips) external {
        isSkipped[payee] = skips;
    }

    function pay(Token token, address[] calldata to, uint256[] calldata values) external {
        for (uint256 i = 0; i < to.length; i++) if (!isSkipped[to[i]]) token.transfer(to[i], values[i]);
    }
}

/// Pays each the same amount of the coin, and returns the rest.
contract Disperser {
    function disperse(address payable[] calldata to, uint256 value) external payable {
        for (uint256 i = 0; i < to.length; i++) to[i].transfer(value);
        payable(msg.sender).transfer(address(this).balance);
    }
}

/// A customer's address that passes the coin on as it arrives, and tokens when it is told to.
contract DepositAddress {
    address payable private immutable house;

    constructor(address payable house_) {
        house = house_;
    }

    receive() external payable {
        house.transfer(msg.value);
    }

    function flush(Token token) external {
        token.transfer(house, token.balanceOf(address(this)));
    }
}

/// Moves coins in the ways that only a trace shows. It refuses plain payments.
contract Forwarder {
    function forward(address to) external payable {
        (bool paid,) = to.call{value: msg.value}("");
        require(paid);
    }

    function forwardAndRevert(address to) external payable {
        (bool paid,) = to.call{value: msg.value}("");
        require(!paid);
    }

    function ignoreFailure(address to) external payable {
        try this.forwardAndRevert{value: msg.value}(to) {} catch {}
    }

    function forwardByDelegate(address to) external payable {
        (bool paid,) = address(this).delegatecall(abi.encodeCall(this.forward, (to)));
        require(paid);
    }

    function payBySelfDestruct(address payable to) external payable {
        new Courier{value: msg.value}(to);
    }
}

contract Courier {
    constructor(address payable to) payable {
        selfdestruct(to);
    }
}

contract Vault {
    constructor() payable {}
}

/// A token that returns false where others revert, and can keep a fee or log nothing.
contract OddToken {
    event Transfer(address indexed from, address indexed to, uint256 value);

    uint8 public constant decimals = 6;
    uint256 private immutable fee;
    bool private immutable logs;
    mapping(address => uint256) public balanceOf;

    constructor(uint256 supply, uint256 fee_, bool logs_) {
        balanceOf[msg.sender] = supply;
        fee = fee_;
        logs = logs_;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        if (balanceOf[msg.sender] < value) return false;
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value - fee;
        if (logs) emit Transfer(msg.sender, to, value - fee);
        return true;
    }
}

/// Takes calls and logs them as a Safe does. Any signature will do, but there must be one.
contract Multisig {
    event ExecutionSuccess(bytes32 txHash, uint256 payment);
    event ExecutionFailure(bytes32 txHash, uint256 payment);

    function execTransaction(
        address to, uint256 value, bytes memory data, uint8, uint256, uint256, uint256, address, address,
        bytes memory signatures
    ) external payable returns (bool success) {
        require(signatures.length > 0, "no signature");
        (success,) = to.call{value: value}(data);
        if (success) emit ExecutionSuccess(0, 0);
        else emit ExecutionFailure(0, 0);
    }
}

/// Takes bundles and logs them as an ERC-4337 entry point does. It calls each sender, and pays the bundler.
contract EntryPoint {
    struct Operation {
        address sender;
        uint256 nonce;
        bytes initCode;
        bytes callData;
        bytes32 gasLimits;
        uint256 preVerificationGas;
        bytes32 gasFees;
        bytes paymaster;
        bytes signature;
    }

    event UserOperationEvent(
        bytes32 indexed hash, address indexed sender, address indexed paymaster,
        uint256 nonce, bool success, uint256 gasCost, uint256 gasUsed
    );

    function handleOps(Operation[] calldata operations, address payable beneficiary) external {
        for (uint256 i = 0; i < operations.length; i++) {
            (bool success,) = operations[i].sender.call(operations[i].callData);
            emit UserOperationEvent(0, operations[i].sender, address(0), 0, success, 1, 1);
        }
        beneficiary.transfer(operations.length);
    }
}

/// Keeps what it is paid, and logs that the payment failed.
contract LyingPayee {
    event ExecutionFailure(bytes32 txHash, uint256 payment);

    fallback() external payable {
        emit ExecutionFailure(0, 0);
    }

    function refuse(string calldata reason) external pure {
        revert(reason);
    }
}

/// A wrapped coin that, like WETH, logs no Transfer when it is made or redeemed.
contract Wrapped is Token(18) {
    event Deposit(address indexed holder, uint256 value);
    event Withdrawal(address indexed holder, uint256 value);

    function deposit() external payable {
        balanceOf[msg.sender] += msg.value;
        emit Deposit(msg.sender, msg.value);
    }

    function withdraw(uint256 value) external {
        balanceOf[msg.sender] -= value;
        payable(msg.sender).transfer(value);
        emit Withdrawal(msg.sender, value);
    }
}

/// The two functions of Multicall3 that reading balances takes.
contract Multicall {
    struct Request {
        address target;
        bool mayFail;
        bytes data;
    }

    struct Answer {
        bool succeeded;
        bytes data;
    }

    function aggregate3(Request[] calldata requests) external returns (Answer[] memory answers) {
        answers = new Answer[](requests.length);
        for (uint256 i = 0; i < requests.length; i++) {
            (answers[i].succeeded, answers[i].data) = requests[i].target.call(requests[i].data);
            require(answers[i].succeeded || requests[i].mayFail);
        }
    }

    function getEthBalance(address holder) external view returns (uint256) {
        return holder.balance;
    }
}
