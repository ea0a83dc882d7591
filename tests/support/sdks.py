"""The official SDKs, each keeping one conversation as its users do, behind one small interface.

Each is given its address and a made-up credential, so that none looks for a real one.
"""

import json
from typing import Any, NamedTuple

import anthropic
import openai
from google import genai
from google.genai import types
from google.oauth2.credentials import Credentials

KEY = "made-up"
SCHEMA = {"type": "object", "properties": {"command": {"type": "string"}}}
ERRORS = (anthropic.APIStatusError, openai.APIStatusError, genai.errors.APIError)


class Call(NamedTuple):
    id: str | None
    name: str
    input: Any


class Said(NamedTuple):
    text: str
    calls: list[Call]


class Talk:
    def __init__(self, client, *, stream, system="Be brief.", tool="run", schema=SCHEMA, **options):
        self.client, self.stream, self.system, self.tool, self.schema = client, stream, system, tool, schema
        self.options, self.history = options, []

    def say(self, text):
        self.history.append({"role": "user", "content": text})
        return self.ask()


class Messages(Talk):
    def answer(self, call, text):
        return self.say([{"type": "tool_result", "tool_use_id": call.id, "content": text}])

    def ask(self):
        tools = [{"name": self.tool, "input_schema": self.schema}]
        request = {"model": "claude-stand-in", "max_tokens": 99, "system": self.system, "tools": tools}
        request |= {"messages": self.history, **self.options}
        if self.stream:
            with self.client.messages.stream(**request) as stream:
                blocks = stream.get_final_message().content
        else:
            blocks = self.client.messages.create(**request).content
        self.history.append({"role": "assistant", "content": blocks})
        calls = [Call(block.id, block.name, block.input) for block in blocks if block.type == "tool_use"]
        return Said("".join(block.text for block in blocks if block.type == "text"), calls)


class Responses(Talk):
    def answer(self, call, text):
        kind = "custom_tool_call_output" if isinstance(call.input, str) else "function_call_output"
        self.history.append({"type": kind, "call_id": call.id, "output": text})
        return self.ask()

    def ask(self):
        tools = [{"type": "function", "name": self.tool, "parameters": self.schema}]
        request = {"model": "gpt-stand-in", "instructions": self.system, "tools": tools, "store": False}
        request |= {"input": self.history, **self.options}
        if self.stream:
            with self.client.responses.stream(**request) as stream:
                deltas = "".join(event.delta for event in stream if event.type == "response.output_text.delta")
                response = stream.get_final_response()
            assert deltas == response.output_text
        else:
            response = self.client.responses.create(**request)
        assert response.instructions == self.system
        self.history += response.output
        calls = [
            Call(item.call_id, item.name, json.loads(item.arguments) if item.type == "function_call" else item.input)
            for item in response.output
            if item.type.endswith("_call")
        ]
        return Said(response.output_text, calls)


class Chat(Talk):
    def answer(self, call, text):
        self.history.append({"role": "tool", "tool_call_id": call.id, "content": text})
        return self.ask()

    def ask(self):
        tools = [{"type": "function", "function": {"name": self.tool, "parameters": self.schema}}]
        messages = [{"role": "system", "content": self.system}, *self.history]
        request = {"model": "gpt-stand-in", "tools": tools, "messages": messages, **self.options}
        if self.stream:
            with self.client.chat.completions.stream(**request) as stream:
                message = stream.get_final_completion().choices[0].message
        else:
            message = self.client.chat.completions.create(**request).choices[0].message
        self.history.append(message.model_dump(exclude_none=True))
        calls = [
            Call(one.id, one.function.name, json.loads(one.function.arguments)) for one in message.tool_calls or ()
        ]
        return Said(message.content or "", calls)


class Gemini(Talk):
    def say(self, part):
        declaration = types.FunctionDeclaration(name=self.tool, parameters_json_schema=self.schema)
        config = {"system_instruction": self.system, "tools": [{"function_declarations": [declaration]}]}
        chat = self.client.chats.create(model="gemini-stand-in", config=config | self.options, history=self.history)
        replies = list(chat.send_message_stream(part)) if self.stream else [chat.send_message(part)]
        self.history = chat.get_history(curated=True)
        parts = [part for reply in replies for part in reply.candidates[0].content.parts]
        calls = [Call(None, part.function_call.name, part.function_call.args) for part in parts if part.function_call]
        return Said("".join(part.text for part in parts if part.text and not part.thought), calls)

    def answer(self, call, text):
        return self.say(types.Part.from_function_response(name=call.name, response={"output": text}))


def _client(kind, **options):
    return kind(max_retries=0, **options)


def _vertex_gemini(url):
    options = {"base_url": url}
    return genai.Client(
        vertexai=True, project="lab", location="global", credentials=Credentials(KEY), http_options=options
    )


def _azure(url):
    return _client(openai.AzureOpenAI, azure_endpoint=url, api_key=KEY, api_version="2025-04-01-preview")


# For each: how it talks, its client for a URL, and how the path of a turn starts.
SDKS = {
    "messages": (Messages, lambda url: _client(anthropic.Anthropic, base_url=url, api_key=KEY), "/v1/messages"),
    "responses": (Responses, lambda url: _client(openai.OpenAI, base_url=f"{url}/v1", api_key=KEY), "/v1/responses"),
    "chat": (Chat, lambda url: _client(openai.OpenAI, base_url=f"{url}/v1", api_key=KEY), "/v1/chat/completions"),
    "gemini": (Gemini, lambda url: genai.Client(api_key=KEY, http_options={"base_url": url}), "/v1/models/gemini-"),
    "bedrock": (
        Messages,
        lambda url: _client(anthropic.AnthropicBedrock, base_url=url, api_key=KEY, aws_region="eu-west-3"),
        "/model/claude-stand-in/invoke",
    ),
    "mantle": (
        Messages,
        lambda url: _client(anthropic.AnthropicBedrockMantle, base_url=f"{url}/anthropic", api_key=KEY),
        "/anthropic/v1/messages",
    ),
    "vertex": (
        Messages,
        lambda url: _client(
            anthropic.AnthropicVertex, base_url=f"{url}/v1", region="global", project_id="lab", access_token=KEY
        ),
        "/v1/projects/lab/locations/global/publishers/anthropic/models/claude-stand-in:",
    ),
    "foundry": (
        Messages,
        lambda url: _client(anthropic.AnthropicFoundry, base_url=f"{url}/anthropic", api_key=KEY),
        "/anthropic/v1/messages",
    ),
    "azure responses": (Responses, _azure, "/openai/responses?api-version=2025-04-01-preview"),
    "azure chat": (Chat, _azure, "/openai/deployments/gpt-stand-in/chat/completions?api-version=2025-04-01-preview"),
    "vertex gemini": (
        Gemini,
        _vertex_gemini,
        "/v1beta1/projects/lab/locations/global/publishers/google/models/gemini-",
    ),
}
DIALECTS = ("messages", "responses", "chat", "gemini")
