// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A bare ERC-20 that anyone can mint. For the demo, the tests and the benchmark only.
contract Token {
    event Transfer(address indexed from, address indexed to, uint256 value);

    uint8 public immutable decimals;
    mapping(address => uint256) public balanceOf;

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

    /// Nobody has an allowance, so like a real token it lets a stranger move zero.
    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        require(value == 0, "no allowance");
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

    function move(address from, address to, uint256 value) private returns (bool) {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
        return true;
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
